budget: {pageBytes: 1200}
