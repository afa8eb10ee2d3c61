package dev.kernwell.cli.selftest;

import dev.kernwell.selftest.CheckResult;
import dev.kernwell.selftest.CheckResult.Status;
import java.io.ByteArrayOutputStream;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the JUnit XML that CI servers read, with a test suite for each device. */
final class JunitReport {
  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  static byte[] of(List<DeviceReport> reports) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8"))
          .document(reports);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("cannot make the JUnit report", e);
    }
    return bytes.toByteArray();
  }

  private void document(List<DeviceReport> reports) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    start("testsuites");
    for (DeviceReport report : reports) {
      start("testsuite");
      attribute("name", report.device() + " (" + report.driver() + ")");
      attribute("tests", report.results().size());
      attribute("failures", report.count(Status.FAIL));
      attribute("errors", 0);
      attribute("skipped", report.count(Status.SKIP));
      attribute("time", DeviceReport.seconds(report.duration()));
      for (CheckResult result : report.results()) {
        testCase(report.device(), result);
      }
      xml.writeEndElement();
    }
    xml.writeEndDocument();
    xml.close();
  }

  private void testCase(String device, CheckResult result) throws XMLStreamException {
    start("testcase");
    attribute("classname", device);
    attribute("name", result.name());
    attribute("time", DeviceReport.seconds(result.duration()));
    if (result.status() != Status.PASS) {
      start(result.status() == Status.FAIL ? "failure" : "skipped");
      attribute("message", DeviceReport.reason(result));
      xml.writeCharacters(legal(result.detail()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void start(String element) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement(element);
  }

  private void attribute(String name, Object value) throws XMLStreamException {
    xml.writeAttribute(name, legal(value.toString()));
  }

  /** XML cannot hold most control characters, and compilers colour their logs with them. */
  private static String legal(String text) {
    return text.replaceAll("[\\p{Cntrl}&&[^\\n\\t]]", " ");
  }
}
