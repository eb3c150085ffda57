"""What can be done when no line will do?"""
