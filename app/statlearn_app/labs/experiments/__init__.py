"""Does the bound hold, and how loose is it?"""
