# ARGS goes to the command behind a target: make run ARGS="04 -p max_pairs 100"
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))) $(MAMBA_EXE) $(CONDA_EXE))
READY := .conda/.ready
BIN := .conda/bin
export PATH := $(CURDIR)/$(BIN):$(PATH)
export PYTHONNOUSERSITE := 1

.PHONY: run env paper modern figures bench timings counts test lint lab notebooks

run: env
	$(BIN)/stslib run $(ARGS) -p corpus sample

env: $(READY)

$(READY): environment.yml
	@test -n "$(CONDA)" || { echo "Install micromamba, mamba or conda first: https://conda-forge.org/download"; exit 1; }
	rm -rf .conda
	"$(CONDA)" env create --yes --prefix "$(CURDIR)/.conda" --file environment.yml
	touch $@

paper: env
	$(BIN)/stslib run 00 01 02 03 04 05 06 07 08 10 $(ARGS) -p retrain true

modern: env
	$(BIN)/stslib run 09 $(ARGS) -p retrain true

figures: env
	$(BIN)/stslib run 10 -p publish true $(ARGS)

bench: env
	$(BIN)/stslib run 12 $(ARGS)

timings: env
	$(BIN)/python -m stslib.benchmark $(ARGS)

# Rebuild the rule-based system's table of counts, in the package.
counts: env
	$(BIN)/python -m stslib.rules.build_counts $(ARGS)

test: env lint
	OMP_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: env
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

lab: env
	$(BIN)/jupyter lab notebooks

# Renew the outputs that are stored in the notebooks.
notebooks: env
	$(BIN)/jupyter nbconvert --execute --inplace --ExecutePreprocessor.record_timing=False notebooks/*.ipynb
