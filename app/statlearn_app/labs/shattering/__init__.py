"""Which labellings of these points can a hypothesis class produce?"""
