set(math_sources)
list(TRANSFORM math_sources PREPEND math/)
set(SMYLE_MATH_SOURCES ${math_sources} PARENT_SCOPE)
