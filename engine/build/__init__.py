"""From recipe files and compound tables to a model. Never imported to answer a query."""
