"""Running a study: splitting the rows, and fitting every model in every split."""
