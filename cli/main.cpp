#include "cli/cli.hpp"

int main(int argc, char** argv) { return skirmish::cli::main(argc, argv); }
