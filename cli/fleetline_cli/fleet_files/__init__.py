"""A fleet as a file declares it.

A fleet file or a spreadsheet (`sheet`) is read into a `Source`, which remembers lines, and from that into
`declarations`. Those are held against a `survey` of the stack to give a `plan`: either every fault, or the
commands that make up the difference. `export` goes the other way.
"""
