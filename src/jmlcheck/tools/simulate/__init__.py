"""`simulate` and `graph`: one run, a transition at a time, and drawings of states."""
