"""The 2012 rule-based system of AbdelRahman and Blake, module by module, and its tuned successor."""
