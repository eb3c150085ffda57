repos:
  - repo: local
    hooks:
      - id: check
        name: lint, types and imports
        entry: python3 scripts/run.py check
        language: system
        types_or: [python, toml]
        pass_filenames: false
