"""When does a low training error mean a low true error?"""
