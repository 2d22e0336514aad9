"""Pretrained transformer encoders with trained adapters: torch trains them, ONNX Runtime scores with them."""
