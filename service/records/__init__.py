"""Games that were written down elsewhere: validating, importing and exporting them."""
