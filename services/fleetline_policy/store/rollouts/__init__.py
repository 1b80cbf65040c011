"""What rollouts keep beside the instances, so as not to read the fleet: counts, queue and waves."""
