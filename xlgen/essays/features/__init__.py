"""What is measured in an essay: rhetoric, organization and relevance to the prompt."""
