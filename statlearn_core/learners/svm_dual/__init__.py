"""The dual of the SVM, in the signed multipliers βᵢ = yᵢαᵢ.

Minimise ½ΣΣ βᵢβⱼK(xᵢ, xⱼ) − Σ yᵢβᵢ, where the βᵢ sum to 0 and lie between 0 and yᵢC. A point's
residual is y − Σ βⱼK(xⱼ, x). At the optimum it equals b wherever β is strictly within its limits.
"""
