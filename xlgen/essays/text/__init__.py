"""An essay's characters, paragraphs, sentences and words."""
