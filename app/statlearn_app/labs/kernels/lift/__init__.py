"""An explicit feature map, which shows why a kernel works."""
