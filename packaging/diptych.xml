<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="model/obj">
    <comment>Wavefront OBJ model</comment>
    <icon name="diptych"/>
    <glob pattern="*.obj"/>
  </mime-type>
  <mime-type type="model/x-obj+gzip">
    <comment>Wavefront OBJ model (gzipped)</comment>
    <sub-class-of type="application/gzip"/>
    <icon name="diptych"/>
    <glob pattern="*.obj.gz"/>
  </mime-type>
</mime-info>
