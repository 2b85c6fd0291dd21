"""The runner over a Flink session cluster. `java/` holds the job that it submits."""
