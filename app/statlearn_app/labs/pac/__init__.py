"""How many examples are enough?"""
