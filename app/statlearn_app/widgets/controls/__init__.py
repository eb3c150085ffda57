"""Fields, sliders, buttons, tables and messages."""
