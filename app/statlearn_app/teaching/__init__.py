"""The labs' tabs, the scene list, the stage and exercises."""
