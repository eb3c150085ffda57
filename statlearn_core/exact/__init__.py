"""Decisions that agree with pencil and paper: decimals as integers, predicates, inequalities."""
