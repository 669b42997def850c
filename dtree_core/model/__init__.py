"""The vocabulary: tables, questions, impurity and trees."""
