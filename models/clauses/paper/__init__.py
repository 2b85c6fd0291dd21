"""The systems of Dornescu et al. 2014: two baselines, the signs of complexity and the CRFs."""
