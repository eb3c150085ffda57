"""The fast engines behind the public modules."""
