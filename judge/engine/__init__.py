"""What the commands share: judging a case, finding answers, preparing solutions, making inputs."""
