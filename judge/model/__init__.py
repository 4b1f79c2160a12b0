"""The frozen types that every other package speaks. Named tuples: they are quick to import."""
