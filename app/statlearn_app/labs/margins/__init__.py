"""What is a margin, and which line has the largest?"""
