# The headings, in Google's and NumPy's style, of the section on parameters and of the other sections.
parameters: args arguments parameters params
sections: returns return yields raises example examples note notes warning warnings attributes usage
# The names of Sphinx's fields for a parameter.
fields: param parameter arg argument
# The headings and fields for the returned value.
results: returns return
# The library functions that split a docstring, as the package docstring_parser does.
parsers: docstring_parser.parse docstring_parser.parser.parse
