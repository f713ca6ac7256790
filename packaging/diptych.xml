<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/obj">
    <comment>Wavefront OBJ model</comment>
    <icon name="diptych"/>
    <glob pattern="*.obj"/>
  </mime-type>
</mime-info>
