"""A pipeline as stages between shuffles, for Spark and Flink to schedule."""
