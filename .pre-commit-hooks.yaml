- id: anyhz-lint
  name: anyhz lint
  description: Find the lines of a game that depend on the frame rate. Needs the anyhz command.
  entry: anyhz lint
  language: system
  files: (?i)\.(gd|cs|rs|[cm]?[jt]s|[jt]sx|html?|lua|[ch](pp|xx)?|cc|hh|inl)$
  # Calls and `dt` are followed from file to file, so the whole game is read.
  pass_filenames: false
