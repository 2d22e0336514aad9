"""A monolingual word aligner after Sultan, Bethard and Sumner (2014), and the alignment ratio built on it."""

from stslib.features.aligner.ratio import alignment_ratio
from stslib.features.aligner.stages import STAGES, Link, align_sentences, links

__all__ = ["STAGES", "Link", "align_sentences", "alignment_ratio", "links"]
