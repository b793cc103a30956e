# Builds and runs app/ in a temporary folder, with krng obtained in the given WAY. The variables
# come from the CMakeLists.txt beside this file.
cmake_minimum_required(VERSION 3.21)

set(temporary /tmp)
if(IS_DIRECTORY "$ENV{TMPDIR}")
  set(temporary "$ENV{TMPDIR}")
endif()
string(RANDOM LENGTH 12 suffix)
set(work "${temporary}/krng-consumer-${suffix}")

function(fail)
  message(FATAL_ERROR ${ARGN} "\nThe files are left in ${work}")
endfunction()

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${work}" RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    list(JOIN ARGN " " command)
    fail("Failed (${status}): ${command}")
  endif()
endfunction()

# Unpacks CPack's archive, and moves it to `prefix`.
function(install_package prefix)
  run("${CMAKE_CPACK_COMMAND}" --config "${BINARY_DIR}/CPackConfig.cmake" -C "${CONFIG}"
    -B "${work}/cpack")
  file(GLOB archive "${work}/cpack/krng-*.tar.gz")
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${work}/unpacked")
  file(GLOB unpacked "${work}/unpacked/*")
  file(RENAME "${unpacked}" "${prefix}")
  file(REMOVE_RECURSE "${work}/cpack")

  file(GLOB_RECURSE package_files "${prefix}/*.cmake")
  foreach(file IN LISTS package_files)
    file(READ "${file}" text)
    foreach(folder IN ITEMS "${SOURCE_DIR}" "${BINARY_DIR}")
      string(FIND "${text}" "${folder}/" position)
      if(position GREATER_EQUAL 0)
        fail("${file} refers to ${folder}")
      endif()
    endforeach()
  endforeach()
endfunction()

# Gives the installed programs and libraries absolute run paths, as Spack and conda do. They are so
# long that patchelf must move the files' first sections.
function(rewrite_run_paths prefix)
  find_program(PATCHELF patchelf)
  if(NOT PATCHELF)
    message(STATUS "There is no patchelf, so the run paths stay as they are")
    return()
  endif()
  string(REPEAT ":/a/long/prefix" 300 longer)
  file(GLOB_RECURSE files "${prefix}/bin/*" "${prefix}/*.so.*.*.*")
  foreach(file IN LISTS files)
    execute_process(COMMAND "${PATCHELF}" --print-rpath "${file}"
      OUTPUT_VARIABLE paths OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    cmake_path(GET file PARENT_PATH folder)
    string(REPLACE "$ORIGIN" "${folder}" paths "${paths}")
    run("${PATCHELF}" --force-rpath --set-rpath "${folder}:${paths}${longer}" "${file}")
  endforeach()
endfunction()

# Commits the checkout's present state to a new repository, so that edits are tested too.
function(make_repository folder)
  foreach(entry IN ITEMS CMakeLists.txt cmake examples include perf_tests src tools unit_tests)
    file(COPY "${SOURCE_DIR}/${entry}" DESTINATION "${folder}")
  endforeach()
  set(git "${GIT}" -C "${folder}" -c user.name=test -c user.email=test@example.invalid
    -c commit.gpgSign=false -c tag.gpgSign=false)
  run(${git} init --quiet)
  run(${git} add --all)
  run(${git} commit --quiet --message "A copy of krng")
  run(${git} tag under-test)
endfunction()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/app" DESTINATION "${work}")
if(WAY STREQUAL "package")
  set(prefix "${work}/moved here")
  if(IS_CUDA)
    set(prefix "${work}/moved")  # Kokkos' nvcc_wrapper splits a path at its spaces
  endif()
  install_package("${prefix}")
  set(location "-Dkrng_ROOT=${prefix}")
  if(WITH_PROGRAM)
    run("${prefix}/bin/krng" --version)
  endif()
  rewrite_run_paths("${prefix}")
  if(WITH_PROGRAM)
    run("${prefix}/bin/krng" check --only normal)
  endif()
elseif(WAY STREQUAL "subdirectory")
  set(location "-DKRNG_LOCATION=${SOURCE_DIR}")
else()
  make_repository("${work}/repository")
  set(location "-DKRNG_LOCATION=file://${work}/repository")
endif()

run("${CMAKE_COMMAND}" -S app -B build -G "${GENERATOR}" -C "${SETTINGS}" --no-warn-unused-cli
  "-DWAY=${WAY}" "-DWITH_LINALG=${WITH_LINALG}" "${location}")
run("${CMAKE_COMMAND}" --build build --config Debug)
run("${CMAKE_CTEST_COMMAND}" --test-dir build -C Debug --output-on-failure --no-tests=error)
file(REMOVE_RECURSE "${work}")
