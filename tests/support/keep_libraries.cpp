// GLFW unloads the driver at exit, after which the leak checker could not tell the driver's memory from the program's.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
