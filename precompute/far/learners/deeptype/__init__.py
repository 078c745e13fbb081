"""DeepType (Chen et al. 2020), the paper's model and the study's default."""
