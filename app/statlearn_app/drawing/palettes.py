"""The colours of each theme."""

from statlearn_app.text.markup import Colour

LIGHT: dict[Colour, str] = {
    "ink": "#1b2230",
    "muted": "#5b6577",
    "grid": "#eceff4",
    "border": "#ccd2dc",
    "paper": "#ffffff",
    "panel": "#f4f6f9",
    "shade": "#161b26",
    "accent": "#3d4fc4",
    "positive": "#0b6bcb",
    "negative": "#c25e00",
    "weight": "#7431b8",
    "focus": "#c81e6b",
    "best": "#087a55",
    "good": "#147a3d",
    "bad": "#c62828",
    "warning": "#8f6200",
}
DARK: dict[Colour, str] = {
    "ink": "#e9edf4",
    "muted": "#9ca7b8",
    "grid": "#222834",
    "border": "#3c4556",
    "paper": "#14181f",
    "panel": "#1d222c",
    "shade": "#14181f",
    "accent": "#93a2ff",
    "positive": "#56aaff",
    "negative": "#ffa23e",
    "weight": "#c79bff",
    "focus": "#ff77b0",
    "best": "#45d1a0",
    "good": "#5ed38a",
    "bad": "#ff7b72",
    "warning": "#e8c14d",
}
PROJECTOR: dict[Colour, str] = {
    **LIGHT,
    "ink": "#000000",
    "muted": "#353c48",
    "grid": "#dfe3ea",
    "border": "#8b94a3",
    "positive": "#0057b8",
    "negative": "#b85400",
}
