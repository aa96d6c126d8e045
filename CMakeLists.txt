cmake_minimum_required(VERSION 3.21)
project(jmlcheck LANGUAGES CXX)

option(JMLCHECK_WERROR "Treat the kernel's compiler warnings as errors" OFF)
set(JMLCHECK_SANITIZE OFF CACHE STRING "ON for AddressSanitizer and UBSan, or thread")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# The kernel uses no C++ modules, and scanning for them needs a tool that Clang often lacks.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

set(kernel src/jmlcheck/engines/explicit/kernel)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS ${kernel}/*.cpp)

# A sanitizer's report needs symbols.
if(JMLCHECK_SANITIZE)
  set(keep_symbols NOSTRIP)
endif()

# NOMINSIZE: nanobind's default of -Os suits bindings, not a search loop.
# BACKEND_MODULE: without it, nanobind can use the stable ABI only from Python 3.12 on.
nanobind_add_module(
  _kernel BACKEND_MODULE nanobind_backend NOMINSIZE NB_SUPPRESS_WARNINGS ${keep_symbols}
  ${kernel_sources})

# As one unit it compiles sooner, and the machine's small functions are inlined across files.
set_target_properties(_kernel PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${kernel}/python/bindings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

target_include_directories(_kernel PRIVATE ${kernel})
target_link_libraries(_kernel PRIVATE Threads::Threads)

# A cluster's workers must have the same kernel, though each may have compiled its own.
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS ${kernel}/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${kernel_files})
foreach(path IN LISTS kernel_files)
  file(SHA256 ${path} file_digest)
  string(SHA256 digest "${digest}${file_digest}")
endforeach()
set_source_files_properties(
  ${kernel}/python/bindings.cpp PROPERTIES COMPILE_DEFINITIONS JMLCHECK_DIGEST="${digest}")

# Java rounds after every floating-point operation, so none may be fused or reordered.
target_compile_options(_kernel PRIVATE -ffp-contract=off -fno-fast-math -Wall -Wextra -Wpedantic)

# In a unit this large, GCC would otherwise stop inlining before it came to the hot loops.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND NOT JMLCHECK_SANITIZE)
  target_compile_options(_kernel PRIVATE --param=inline-unit-growth=300)
endif()

if(JMLCHECK_WERROR)
  target_compile_options(_kernel PRIVATE -Werror)
endif()

if(JMLCHECK_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  if(JMLCHECK_SANITIZE STREQUAL thread)
    set(sanitizers -fsanitize=thread)
  endif()
  target_compile_options(_kernel PRIVATE ${sanitizers} -O1 -g1 -fno-omit-frame-pointer -UNDEBUG)
  target_compile_definitions(_kernel PRIVATE _GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE ${sanitizers})
endif()

install(TARGETS _kernel LIBRARY DESTINATION jmlcheck/engines/explicit)
