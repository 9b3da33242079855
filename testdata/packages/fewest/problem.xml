<?xml version="1.0" encoding="utf-8"?>
<problem short-name="fewest" revision="1">
  <names><name language="english" value="Fewest"/></names>
  <judging input-file="" output-file="" treat-points-from-checker-as-percent="true">
    <testset name="tests">
      <time-limit>1000</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>1</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" points="50"/>
      </tests>
    </testset>
  </judging>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/></checker>
    <interactor><source path="files/interact.py" type="python.3"/></interactor>
    <solutions>
      <solution tag="main"><source path="solutions/search.py" type="python.3"/></solution>
      <solution tag="rejected"><source path="solutions/count.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
