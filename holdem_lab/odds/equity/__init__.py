"""The equity calculator: hands or ranges against each other, exactly or by sampling."""
