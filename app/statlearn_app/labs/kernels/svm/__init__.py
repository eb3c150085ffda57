"""The support vector machine, with a hard margin or a soft one."""
