# Each lower bound is the minor release that the tests ran on.
name: stslib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # Networks
  - pytorch-cpu>=2.13,<2.14
  - keras>=3.15,<3.16
  - safetensors>=0.8,<1
  # Pretrained encoders
  - huggingface_hub>=1.32,<2
  - tokenizers>=0.23,<0.24
  - transformers>=5.17,<6
  # Language. The shipped weights were trained on this model's parses and vectors.
  - spacy>=3.8,<3.9
  - spacy-model-en_core_web_lg=3.8.0
  - nltk>=3.10,<3.11
  - nltk_data=2022.05.27
  - sacrebleu>=2.6,<3
  - rapidfuzz>=3.14,<4
  # Numbers and tables
  - numpy>=2.5,<3
  - numba>=0.68,<1
  - pandas>=3.0,<3.1
  - scipy>=1.18,<2
  - scikit-learn>=1.9,<2
  - openpyxl>=3.1,<4
  - matplotlib-base>=3.11,<4
  - seaborn-base>=0.13,<0.14
  # Plumbing
  - beautifulsoup4>=4.15,<5
  - filelock>=4.2,<5
  - joblib>=1.6,<2
  - distributed>=2026.8  # only for a cluster
  - platformdirs>=4.13,<5
  - pooch>=1.9,<2
  - psutil>=7,<8
  - pydantic>=2.14,<3
  - threadpoolctl>=3.6,<4
  - tqdm>=4.70,<5
  # Notebooks
  - jupyterlab>=4.6,<5
  - ipykernel>=7.4,<8
  - nbconvert>=7.17,<8
  - latex2mathml>=3.77,<4
  - papermill>=2.7,<3
  # Checks
  - hypothesis>=6.170,<7
  - mypy>=1.20,<1.21
  - nbval>=0.11,<0.12
  - pytest>=9.1,<10
  - pytest-xdist>=3.8,<4
  - ruff>=0.16,<0.17
  # From PyPI: builds that do not tie protobuf to torch's version, and this checkout itself.
  - pip
  - pip:
      - onnx>=1.24,<2
      - onnxruntime>=1.32,<2
      - sentence-transformers>=6.3,<7
      - -e .
