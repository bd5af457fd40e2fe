"""Language models behind one wrapper, which owns de-duplication, batching and the reply cache."""
