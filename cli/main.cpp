#include "cli/cli.hpp"

int main(int argc, char** argv) { return skirmish::cli::run_program(argc, argv); }
