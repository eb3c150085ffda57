"""Leave-one-out and k-fold cross-validation of the classifiers."""
