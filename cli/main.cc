#include "cli/program.h"

int main(int argc, char** argv) { return dooq::Main(argc, argv, dooq::BuiltInCatalog()); }
