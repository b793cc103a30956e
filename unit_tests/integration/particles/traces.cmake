# The traces of two builds of an example agree, and with one fault planted they part at its kernel.

set(compare_runs "${KRNG_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/compare_runs.py"
  $<TARGET_FILE:krng_cli>)

# Builds the example twice with `old` replaced by `new`, and expects the View to differ first after
# the kernel.
function(plant name fault library old new view kernel)
  if(NOT TARGET krng_example_${name})
    return()
  endif()
  set(original "${PROJECT_SOURCE_DIR}/examples/${name}.cpp")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${original}")
  file(READ "${original}" text)
  string(FIND "${text}" "${old}" place)
  if(place EQUAL -1)
    message(FATAL_ERROR "${name}.cpp does not have: ${old}")
  endif()
  string(REPLACE "${old}" "${new}" text "${text}")
  set(stem krng_${name}_${fault})
  file(CONFIGURE OUTPUT ${stem}.cpp CONTENT "${text}" @ONLY)

  foreach(target IN ITEMS ${stem} ${stem}_other)
    krng_add_particle_code(${target} ${name} ${library} "${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp")
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/examples")
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF)
    add_dependencies(krng_planted_faults ${target})
  endforeach()
  target_compile_definitions(${stem}_other PRIVATE EXAMPLE_SPACE=${other_space})
  if(NOT KRNG_GPU_BUILD)
    target_compile_options(${stem}_other PRIVATE -O2 ${KRNG_NATIVE_FLAG})
  endif()
  krng_add_exhaustive_test(particles.${name}_${fault} ${compare_runs} $<TARGET_FILE:${stem}>
    $<TARGET_FILE:${stem}_other> "${view}" "${kernel}")
  set_tests_properties(particles.${name}_${fault}_exhaustive PROPERTIES
    ENVIRONMENT "${KRNG_MPI_TEST_ENVIRONMENT}" RESOURCE_LOCK mpi FIXTURES_REQUIRED planted_faults)
endfunction()

foreach(name IN ITEMS dsmc pic)
  if(TARGET krng_example_${name})
    add_test(NAME particles.${name}_trace COMMAND ${compare_runs}
      $<TARGET_FILE:krng_example_${name}> $<TARGET_FILE:krng_${name}_native>)
    set_tests_properties(particles.${name}_trace PROPERTIES
      ENVIRONMENT "${KRNG_MPI_TEST_ENVIRONMENT}" LABELS mpi RESOURCE_LOCK mpi TIMEOUT 600)
  endif()
endforeach()

add_custom_target(krng_planted_faults)
krng_add_exhaustive_test(particles.build_faults
  "${CMAKE_COMMAND}" --build "${CMAKE_BINARY_DIR}" --config $<CONFIG> --target krng_planted_faults)
set_tests_properties(particles.build_faults_exhaustive PROPERTIES
  FIXTURES_SETUP planted_faults RESOURCE_LOCK build_tree)

plant(dsmc atomic krng::strict "sum(element, shear) += before.v[0] - after.v[0]"
  "Kokkos::atomic_add(&walls(element, shear), before.v[0] - after.v[0])" walls move)
plant(pic atomic krng::strict "sum(node + 1, flux) += share * v"
  "Kokkos::atomic_add(&moments(node + 1, flux), share * v)" moments push)
foreach(name IN ITEMS dsmc pic)
  plant(${name} unsorted krng::strict "krng::sort_by_id(lists.list, lists.count, particles.id)" ""
    v collide)
endforeach()
# These are the first kernels whose results a fused multiply-add changes.
plant(dsmc fused krng::krng "" "" x move)
plant(pic fused krng::krng "" "" x push)
# Two builds for one CPU call the same logarithm.
if(KRNG_GPU_BUILD)
  plant(dsmc log krng::strict "krng::FluxMaxwell<double>{0, 1}(gen)"
    "Kokkos::sqrt(-2 * std::log(1 - krng::uniform<double>(gen)))" "[xv]" "(flow in|move)")
  plant(pic log krng::strict "strength * dt * (moments"
    "std::log(2 + moments(cell + 1, density)) * dt * (moments" v collide)
endif()
