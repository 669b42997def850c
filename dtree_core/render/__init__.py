"""Steps and trees, written out: as text, HTML, pictures and programs."""
