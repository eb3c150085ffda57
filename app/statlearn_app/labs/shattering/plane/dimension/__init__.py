"""The VC dimension of the class, with both halves of its proof."""
