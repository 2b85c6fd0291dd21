"""One Beam pipeline for each job."""
