"""The Wisconsin breast cancer tables."""

ORIGINAL = (
    "clump thickness", "uniformity of cell size", "uniformity of cell shape", "marginal adhesion",
    "single epithelial cell size", "bare nuclei", "bland chromatin", "normal nucleoli", "mitoses",
)  # fmt: skip
_NUCLEUS = (
    "radius", "texture", "perimeter", "area", "smoothness",
    "compactness", "concavity", "concave points", "symmetry", "fractal dimension",
)  # fmt: skip
DIAGNOSTIC = tuple(form.format(measure) for form in ("mean {}", "{} error", "worst {}") for measure in _NUCLEUS)
