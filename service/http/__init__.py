"""What every route is made of: fields, pages, errors and limits. It knows no feature."""
