set(SMYLE_MATH_SOURCES math/float.cl math/double.cl math/vectors.cl PARENT_SCOPE)

# The coefficients are committed, so that only this target needs Sollya.
add_custom_target(math-coefficients)
foreach(name float double fixed)
  add_custom_command(TARGET math-coefficients POST_BUILD
    COMMAND sollya ${name}.sollya > ../coefficients/${name}.h
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/fit)
endforeach()
