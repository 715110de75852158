"""Drafts from public dialogues beside their reference notes, and the checker beside people."""
